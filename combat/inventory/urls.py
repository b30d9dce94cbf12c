from django.urls import path

from combat.inventory.views import aftermath, experience, ledger, packs, shop

encounter = [
    path("summary/", aftermath.summary, name="summary"),
    path("spoils/", aftermath.hand_out, name="spoils"),
    path("spoils/settle/", aftermath.settle, name="settle-spoils"),
]

character = [
    path("pack/give/", packs.give, name="give"),
    path("pack/add/", packs.add, name="add-to-pack"),
    path("pack/buy/", shop.buy, name="buy"),
    path("pack/sell/", shop.sell, name="sell"),
    path("experience/", experience.show, name="experience"),
    path("experience/events/", experience.events, name="experience-events"),
    path("experience/duels/", experience.duels, name="raise-odds"),
    path("experience/ask/", experience.ask, name="ask-raise"),
    path("experience/answer/", experience.answer, name="answer-raise"),
    path("experience/withdraw/", experience.withdraw, name="withdraw-raise"),
]

campaign = [
    path("packs/", packs.index, name="packs"),
    path("packs/events/", packs.events, name="packs-events"),
    path("stash/take/", packs.take, name="take"),
    path("stash/add/", packs.add_to_stash, name="add-to-stash"),
    path("stash/share/", packs.share, name="share-stash"),
    path("shop/", shop.show, name="shop"),
    path("shop/events/", shop.events, name="shop-events"),
    path("shop/arrange/", shop.arrange, name="arrange-shop"),
    path("award/", experience.award, name="award"),
    path("ledger/", ledger.index, name="ledger"),
    path("ledger/events/", ledger.events, name="ledger-events"),
    path("ledger/<int:entry_id>/reverse/", ledger.reverse, name="reverse"),
]
