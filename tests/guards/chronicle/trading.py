"""Money, things and experience, through the forms that GMs and players send."""

from combat.models import Item
from combat.systems.pool.sheet_form import LEVEL, SCORE
from tests.guards.chronicle.books import (
    COIN,
    EXPERIENCE,
    OUTSIDE,
    STASH,
    Transfer,
    opposite,
    touches_a_sheet,
)
from tests.guards.chronicle.chronicle import deed, is_secret


def _attempt(story, user, url, transfers, **data):
    """It must be done exactly if everyone has enough, though a sheet has refusals of its own."""
    story.post(user, url, **data)
    done = story.campaign.ledger.count() > story.books.entries
    possible = story.books.after(transfers) is not None
    assert done == possible or (possible and touches_a_sheet(transfers)), (url, data)
    return done


def _send(story, user, url, transfers, **data):
    done = _attempt(story, user, url, transfers, **data)
    if done:
        story.books.write(transfers)
    return done


def _user_for(story, character):
    return story.pick([story.gm, character.owner or story.gm])


def _someone(story):
    return story.pick(story.party if story.maybe(0.6) else story.named)


@deed(3)
def add(story):
    """What an NPC gains is secret, along with the reason."""
    taker, coin, quantity = _someone(story), story.random.randint(1, 40), story.pick([1, 2, 3])
    name = story.plant if taker.kind == "npc" else story.word
    thing, pack = story.pick([name("thing"), "rope", "Rope", "Sword"]), ("pack", taker.name)
    goods = "item" if thing == "Sword" else "thing", thing.lower()
    transfers = [Transfer(COIN, coin, OUTSIDE, pack), Transfer(goods, quantity, OUTSIDE, pack)]
    data = {"coin": coin, "name": thing, "quantity": quantity, "reason": name("reason")}
    url = f"{taker.get_absolute_url()}pack/add/"
    user = story.gm if goods[0] == "item" else _user_for(story, taker)
    if user != story.gm:
        # Only the GM adds money.
        transfers, data["coin"] = transfers[1:], 0
    return _send(story, user, url, transfers, **data)


@deed(5)
def give(story):
    giver, taker = _someone(story), _someone(story)
    source = story.pick(["pack", "pack", "sheet"]), giver.name
    targets = {"stash": STASH, "outside": OUTSIDE, f"pack-{taker.pk}": ("pack", taker.name)}
    user = _user_for(story, giver) if taker.kind == "player" else story.gm
    return _move(story, user, f"{giver.get_absolute_url()}pack/give/", source, targets)


@deed(2)
def take(story):
    taker = story.pick(story.party)
    targets = {f"pack-{taker.pk}": ("pack", taker.name)}
    return _move(story, _user_for(story, taker), f"{story.url}stash/take/", STASH, targets)


def _move(story, user, url, source, targets):
    """Now and then it asks for more than there is."""
    held = story.books.of(source)
    goods = story.pick(each for each in held if each != EXPERIENCE and not is_secret(each))
    target = story.pick(code for code, holder in targets.items() if holder != source)
    if not goods:
        return False
    quantity = story.pick([1, story.random.randint(1, held[goods]), held[goods], held[goods] + 1])
    code = ("sheet-" if source[0] == "sheet" else "") + ":".join(goods)
    transfers = [Transfer(goods, quantity, source, targets[target])]
    return _send(story, user, url, transfers, goods=code, quantity=quantity, target=target)


@deed(2)
def buy(story):
    buyer, quantity = story.pick(story.party), story.random.randint(1, 3)
    item = story.pick(story.campaign.items.exclude(price=None).order_by("key"))
    pack, url = ("pack", buyer.name), f"{buyer.get_absolute_url()}pack/buy/"
    transfers = [
        Transfer(COIN, item.price * quantity, pack, OUTSIDE),
        Transfer(("item", item.key), quantity, OUTSIDE, pack),
    ]
    data = {"item": f"{item.key}:{item.price}", "quantity": quantity}
    return _send(story, _user_for(story, buyer), url, transfers, **data)


@deed(3)
def put_on(story):
    """Where only one is worn, the old one goes to the pack."""
    wearer = story.pick(story.party.filter(holdings__kind="item"))
    if not wearer:
        return False
    pack, sheet = ("pack", wearer.name), ("sheet", wearer.name)
    goods = story.pick(each for each in story.books.of(pack) if each[0] == "item")
    sorts = {("item", item.key): type(item) for item in story.game.available(Item)}
    only_one = story.game.system.worn.get(sorts[goods]) == 1
    old = [each for each in story.books.of(sheet) if only_one and sorts[each] is sorts[goods]]
    transfers = [*(Transfer(each, 1, sheet, pack) for each in old), Transfer(goods, 1, pack, sheet)]
    url = f"{wearer.get_absolute_url()}equip/"
    return _send(story, _user_for(story, wearer), url, transfers, use=goods[1])


@deed(3)
def reverse(story):
    place = story.pick(list(story.books.standing)[-8:])
    if place is None:
        return False
    entry, transfers = story.campaign.ledger.order_by("pk")[place], story.books.standing[place]
    done = _attempt(story, story.gm, f"{story.url}ledger/{entry.pk}/reverse/", opposite(transfers))
    if done:
        story.books.reverse(place)
    return done


@deed(1)
def award(story):
    earners, points = story.some(story.party.filter(dead=False), 3), story.random.randint(1, 40)
    transfers = [Transfer(EXPERIENCE, points, OUTSIDE, ("pack", each.name)) for each in earners]
    data = {"characters": [each.pk for each in earners], "points": points}
    return earners and _send(story, story.gm, f"{story.url}award/", transfers, **data)


@deed(3)
def ask_for_a_raise(story):
    asker = story.pick(story.party.exclude(owner=None))
    statistics = story.game.system.advancement.statistics(asker.stats, story.game.tables)
    key, level, *_ = story.pick(statistics)
    option = f"{level + 1}:{_cost(story, key, level + 1)}:{key}"
    url = f"{asker.get_absolute_url()}experience/ask/"
    return story.post(asker.owner, url, option=option).status_code == 200


@deed(3)
def answer_a_raise(story):
    """Only a raise that was allowed counts as done."""
    asker = story.pick(story.party.filter(raise_requests__refused=False, dead=False))
    if not asker:
        return False
    request = story.pick(asker.raise_requests.filter(refused=False))
    url, key, level = f"{asker.get_absolute_url()}experience/", request.statistic, request.level
    # The reason of one that is allowed goes in the ledger, for all to read.
    if is_secret(request.reason) or story.maybe(0.3):
        path = story.pick(["answer", "withdraw"])
        assert story.post(story.gm, f"{url}{path}/", request=request.pk).status_code == 200
        return False
    transfers = [
        Transfer(EXPERIENCE, _cost(story, key, level), ("pack", asker.name), OUTSIDE),
        Transfer((key, level - 1), int(level > 1), ("levels", asker.name), OUTSIDE),
        Transfer((key, level), 1, OUTSIDE, ("levels", asker.name)),
    ]
    return _send(story, story.gm, f"{url}answer/", transfers, request=request.pk, allow="")


def _cost(story, key, level):
    """As the table in docs/campaign.md has it."""
    if story.campaign.system == "3d6":
        return level * (2 if key.startswith("skill-") else 1)
    specialities = [LEVEL + row.key for row in story.game.tables.skills if row.speciality]
    return level * (5 if key.startswith(SCORE) else 2 if key in specialities else 3)
