"""What follows a fight, sent through the GM's own form."""

from collections import Counter

from combat.rules.scene import Phase
from combat.rules.seam import Status, find
from tests.guards.chronicle.books import COIN, EXPERIENCE, OUTSIDE, STASH, Transfer
from tests.guards.chronicle.chronicle import deed, is_secret
from tests.guards.chronicle.fighting import choose


@deed(1)
def hand_out(story):
    bout, fight = choose(story, Phase.CLOSED)
    if not bout:
        return False
    url, books = f"{fight.encounter.get_absolute_url()}spoils/", story.books
    form = story.clients[story.gm].get(url).context["form"]
    packs = {f"pack-{pk}": ("pack", each.name) for pk, each in form.party.items()}
    data = {"seen": form.initial["seen"]}
    spoils = _gear(story, form, packs, data) + _coin(story, packs, data)
    awards = _experience(story, form, data)
    recap = story.word("recap") if "recap" in form.fields and story.maybe(0.6) else ""
    if recap:
        passage = f":::gm\n{story.plant('passage')}\n:::"
        data |= {"add_recap": "on", "recap": f"{form.initial['recap']}\n\n{recap}\n\n{passage}"}
    # Someone with a secret name may have a secret condition too, and so must stay hidden.
    kept = {
        each: (story.plant if is_secret(each.name) else story.word)("Kept")
        for each in form.spoils.survivors
        if story.maybe(0.6)
    }
    data |= {f"keep-{fighter.id}": name for fighter, name in kept.items()}

    response = story.post(story.gm, url, **data)
    if response.status_code == 422:
        assert "is in a fight" in response.context["form"].errors.as_text()
        return False
    story.campaign.refresh_from_db()
    bout.entries += [books.write(each) for each in (spoils, awards) if each]
    bout.recap = bout.recap or recap
    for fighter, name in kept.items():
        books.welcome(story.campaign, name)
        bout.kept.append(name)
        if fighter.status is Status.SURRENDERED:
            story.done["keep a prisoner"] += 1
            bout.kept_gear.update(books.of(("sheet", name)))
    _check_copies_gear(story, bout, fight)
    return True


def _gear(story, form, packs, data):
    transfers, targets = [], packs | {"stash": STASH}
    for name, (goods, most, source) in form.loot.items():
        quantity = data[f"{name}-count"] = story.pick([most, story.random.randint(1, most)])
        if not is_secret(goods.key) and story.maybe(0.6):
            data[name] = story.pick(targets)
            giver = source.where, source.character.name if source.character else ""
            transfers.append(
                Transfer((goods.kind, goods.key), quantity, giver, targets[data[name]])
            )
    return transfers


def _coin(story, packs, data):
    coin = data["coin"] = story.pick([0, 1, 11, 23])
    shared = packs and story.maybe(0.6)
    target = data["coin_target"] = "shared" if shared else story.pick(["stash", *packs])
    if target == "shared":
        shares = dict.fromkeys(packs.values(), coin // len(packs)) | {STASH: coin % len(packs)}
    else:
        shares = {packs.get(target, STASH): coin}
    return [Transfer(COIN, share, OUTSIDE, holder) for holder, share in shares.items() if share]


def _experience(story, form, data):
    earners = story.some(form.party.values(), 3) if story.maybe(0.7) else []
    points = story.random.randint(1, 30) if earners else 0
    data |= {"points": points, "earners": [each.pk for each in earners]}
    return [Transfer(EXPERIENCE, points, OUTSIDE, ("pack", each.name)) for each in earners]


def _check_copies_gear(story, bout, fight):
    """Copies have no packs, so their gear comes from outside. No more may come than they had."""
    scene, had, taken = fight.scene, Counter(), bout.kept_gear.copy()
    for role in scene.roles:
        fighter = find(scene.state, role.id)
        fell = fighter.status is not Status.FLED
        if role.number and fell and not fight.rules.is_standing(fighter, scene.tables):
            template = story.campaign.characters.get(uid=role.character)
            had.update(("item", row.item.key) for row in template.carried.all())
    for place in bout.entries:
        for goods, quantity, source, _ in story.books.standing.get(place, ()):
            if source == OUTSIDE and goods[0] == "item":
                taken[goods] += quantity
    assert not taken - had


@deed(0.5)
def let_the_spoils_stand(story):
    bout, fight = choose(story, Phase.CLOSED)
    if bout:
        story.post(story.gm, f"{fight.encounter.get_absolute_url()}spoils/settle/")
        bout.cut_ties()
    return bout
