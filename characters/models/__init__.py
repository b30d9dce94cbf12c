from characters.models.campaign import Campaign, CampaignPart, NamedPart
from characters.models.character import Character
from characters.models.journal import JournalPage, PageLink, PagePicture, PageVersion, Showing
from characters.models.membership import Invite, Membership
from characters.models.picture import Picture, PictureFile
from characters.models.submission import Submission
from characters.models.user import User

__all__ = [
    "Campaign",
    "CampaignPart",
    "Character",
    "Invite",
    "JournalPage",
    "Membership",
    "NamedPart",
    "PageLink",
    "PagePicture",
    "PageVersion",
    "Picture",
    "PictureFile",
    "Showing",
    "Submission",
    "User",
]
