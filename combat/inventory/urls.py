from django.urls import path

from combat.inventory.forms.packs import AddForm, AwardForm, ShareForm, TransferForm
from combat.inventory.views import aftermath, experience, packs, shop

encounter = [
    path("summary/", aftermath.summary, name="summary"),
    path("spoils/", aftermath.hand_out, name="spoils"),
    path("spoils/settle/", aftermath.settle, name="settle-spoils"),
]

character = [
    path("pack/give/", packs.change, {"kind": TransferForm}, name="give"),
    path("pack/add/", packs.change, {"kind": AddForm}, name="add-to-pack"),
    path("pack/buy/", shop.buy, name="buy"),
    path("pack/sell/", shop.sell, name="sell"),
    *experience.ExperiencePage.paths("experience/"),
    path("experience/duels/", experience.duels, name="raise-odds"),
    path("experience/ask/", experience.ask, name="ask-raise"),
    path("experience/answer/", experience.answer, name="answer-raise"),
    path("experience/withdraw/", experience.withdraw, name="withdraw-raise"),
]

campaign = [
    *packs.PacksPage.paths("packs/"),
    path("stash/take/", packs.change, {"kind": TransferForm}, name="take"),
    path("stash/add/", packs.change, {"kind": AddForm}, name="add-to-stash"),
    path("stash/share/", packs.change, {"kind": ShareForm}, name="share-stash"),
    *shop.ShopPage.paths("shop/"),
    path("shop/arrange/", shop.arrange, name="arrange-shop"),
    path("award/", packs.change, {"kind": AwardForm}, name="award"),
    *packs.LedgerPage.paths("ledger/"),
    path("ledger/<int:entry_id>/reverse/", packs.reverse_entry, name="reverse"),
]
