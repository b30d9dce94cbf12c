from characters.models.campaign import Campaign, CampaignPart, NamedPart
from characters.models.character import Character
from characters.models.membership import Invite, Membership
from characters.models.picture import Picture, PictureFile
from characters.models.submission import Submission
from characters.models.user import User

__all__ = [
    "Campaign",
    "CampaignPart",
    "Character",
    "Invite",
    "Membership",
    "NamedPart",
    "Picture",
    "PictureFile",
    "Submission",
    "User",
]
