from django.dispatch import Signal

# Something that a campaign's open pages may show, or who may see them, has changed. Sent inside
# the transaction, with `campaign_id`, and `encounter_id` if no other encounter is affected.
campaign_changed = Signal()
