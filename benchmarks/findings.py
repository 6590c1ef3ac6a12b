"""The tables and pictures of docs/findings.md. Each is a study of a folder of seeds. `results.py` runs them."""

from collections.abc import Callable, Mapping

import matplotlib.pyplot as plt
from measuring import PAYOFF, POINTS, ROOT, SEED, SHARE, Command, Row, Study, Table, of_row, with_reach

from zugzwang import plot

HANDS = (10, 11)
ALL_HANDS = range(8, 13)
COSTS_OF_A_LIE = (0, 0.001, 0.01, 0.1)
#: The settings of `babel` with the usual pull on its remarks, and with one that keeps it talking.
WAYS = {"quiet": [], "chatty": ["ppo.speaker_entropy=0.1"]}
#: Whom a bot hears, in the study's words.
HELPERS = ("its copies", "another seed")
#: A player who has all three objectives to choose from.
TORN = "--temperament=loyalty=0.3,spite=0.03"

#: A row of a table: its words and form, and the figure, series and label of its point.
Measure = tuple[str, str, str, str, str]
#: A chart: the words under it, those above it, and the rows of each series.
Panel = tuple[str, str, Mapping[str, list[Row]]]


def taught(run: Command, cards: int, sections: str, games: int, *flags: str) -> Study:
    """A study of the default run with so many `cards`, whose Duck-sider meets three allies and not three `lowest`."""
    allies = 'lineup.2.players=["self", "self@help:0", "self@help:0", "self@duck"]'
    run.train(f"metagame-{cards}", "default", f"game.hand_size={cards}", allies)
    return run.study(f"metagame-{cards}", sections, games, *flags)


def babel(run: Command, cards: int, way: str, cost: float) -> Study:
    name = f"babel-{cards}-{way}-{cost}"
    costs = [f"population.{tribe}.honesty={cost}" for tribe in range(3)]
    run.train(name, "babel", f"game.hand_size={cards}", *costs, *WAYS[way])
    # A gain in wins takes more games than a count of claims does.
    return run.study(name, "language", 500 if cost else 5000)


def by_hand(studies: Mapping[int, Study], measures: list[Measure]) -> Table:
    yield ["Measure", *(f"{cards} cards" for cards in studies), "Games"]
    for words, form, *point in measures:
        rows = [study.at(*point) for study in studies.values()]
        yield [words, *(of_row(row, form) for row in rows), f"{rows[0]['games']:,}"]


def hands(studies: Mapping[int, Study], figure: str, series: str) -> dict[str, list[Row]]:
    return {f"{cards} cards": study.series(figure, series) for cards, study in studies.items()}


def draw(run: Command, name: str, *panels: Panel, lines: bool = True) -> None:
    """Draws shares of games or of players, side by side."""
    with plt.rc_context({"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": name}):
        picture, all_axes = plt.subplots(1, len(panels), figsize=(8, 2.9), layout="constrained")
        for axes, (below, above, by_series) in zip(all_axes, panels, strict=True):
            rows = [row | {"series": series} for series, rows in by_series.items() for row in rows]
            plot.figure(rows, below, "", lines=lines, axes=axes)
            axes.set_title("", loc="right")
            axes.set_title(above, loc="left", fontsize="medium", fontweight="bold")
            axes.yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
            axes.set_ylim(bottom=0)
            axes.spines[["top", "right"]].set_visible(False)
        run.pictures.mkdir(exist_ok=True)
        picture.savefig(run.pictures / f"{name}.svg", metadata={"Date": None})
        plt.close(picture)


def giving_up(run: Command) -> Table:
    studies = {cards: taught(run, cards, "objectives,choosers", 5000) for cards in HANDS}
    by_odds = hands(studies, "switch_odds", "loyal")
    # A range goes by its upper end, which fits under the chart.
    by_odds = {name: [row | {"label": row["label"].split("-")[-1]} for row in rows] for name, rows in by_odds.items()}
    draw(
        run,
        "giving-up",
        ("Its own odds of winning, up to", "Turns on which a loyal player gives up", by_odds),
        ("Seat (0 moves first)", "Whom the helpers end up helping", hands(studies, "crowned", "helpers")),
    )
    return by_hand(
        studies,
        [
            ("Players who give up on winning", SHARE, "first_switch", "all", "at all"),
            ("On their first turn", SHARE, "first_switch", "all", "on the first turn"),
            ("Who end as helpers", SHARE, "objectives_by_turn", "help", "end"),
            ("Payoff from switching, over never doing so", PAYOFF, "choosers", "own", "win"),
            ("Over waiting until a win is ruled out", PAYOFF, "choosers", "own", "ruled out"),
            ("Over switching for twice the stake × share × odds", PAYOFF, "choosers", "own", "rule 2"),
        ],
    )


def kingmakers(run: Command) -> Table:
    studies = {cards: taught(run, cards, "kingmakers", 20_000) for cards in HANDS}
    # Only the larger hand has an eleventh turn.
    defection = hands(studies, "defection", "any player")
    defection = {name: [row for row in rows if row["label"] != "11"] for name, rows in defection.items()}
    draw(
        run,
        "kingmakers",
        ("Helpers", "What they add to your wins", hands(studies, "helpers", "helped")),
        ("The turn on which one player defects", "Games that any player wins", defection),
    )
    return by_hand(
        studies,
        [
            ("Points that one helper adds", POINTS, "helpers", "helped", "1"),
            ("That three add", POINTS, "helpers", "helped", "3"),
            ("Games that any player wins", SHARE, "defection", "any player", "never"),
            ("With one defector from the start", SHARE, "defection", "any player", "1"),
        ],
    )


def alliance(run: Command) -> Table:
    studies = {cards: taught(run, cards, "kingmakers", 20_000) for cards in HANDS}
    teams = ("rivals", "allies", "allies who tell their hands")
    panels = [
        (
            "Where the defector sits, by the leader",
            f"{whose} wins, with 10 cards",
            {team: studies[10].series(figure, team) for team in teams},
        )
        for whose, figure in [("The leader's", "alliance"), ("The Duck's", "alliance_duck")]
    ]
    draw(run, "alliance", *panels, lines=False)
    return by_hand(
        studies,
        [
            ("The leader's wins, beside two rivals", SHARE, "alliance", "rivals", "opposite"),
            ("With two allies, and the defector opposite", SHARE, "alliance", "allies", "opposite"),
            ("If the three tell their hands", SHARE, "alliance", teams[2], "opposite"),
            ("With two allies, and the defector just before it", SHARE, "alliance", "allies", "before"),
            ("The Duck's wins, against rivals", SHARE, "alliance_duck", "rivals", "opposite"),
            ("Against allies, with the defector opposite", SHARE, "alliance_duck", "allies", "opposite"),
        ],
    )


def hiding(run: Command) -> Table:
    def gain(words: str, disguise: str, listeners: str = "they check") -> Measure:
        return words, POINTS, "disguise_payoffs", listeners, disguise

    return by_hand(
        {cards: taught(run, cards, "hiding", 4000) for cards in HANDS},
        [
            ("Silent defectors named after two turns", SHARE, "suspicion", "silent", "2"),
            gain("Points for the Duck if it waits three turns", "waits three turns"),
            gain("If it claims a high hand", "tells a high hand"),
            gain("If it talks as `liar` does", "lies as the liar"),
            gain("The same, to a deaf table", "lies as the liar", "they are deaf"),
        ],
    )


def language(run: Command) -> Table:
    kinds = {"Taught": {cards: taught(run, cards, "language", 5000) for cards in HANDS}}
    kinds |= {f"Untaught, {way}": {cards: babel(run, cards, way, 0) for cards in HANDS} for way in WAYS}
    yield ["Bots", "Cards", "Points from hearing a copy", "Another seed", "False claims"]
    for kind, studies in kinds.items():
        for cards, study in studies.items():
            gains = [study.at("understanding", "deaf", helpers) for helpers in HELPERS]
            false = study.at("claims", "all", "its claims that are false")
            yield [kind, str(cards), *(of_row(gain, POINTS) for gain in gains), of_row(false)]
    for cards, study in kinds["Taught"].items():
        told = [study.at("understanding", "deaf", f"{helpers}, hands told") for helpers in HELPERS]
        yield ["Taught, and made to tell their hands", str(cards), *(of_row(gain, POINTS) for gain in told), ""]
    for cards, study in kinds["Untaught, chatty"].items():
        yield [
            "Claims at random",
            str(cards),
            "",
            "",
            of_row(study.at("claims", "all", "random claims that are false")),
        ]


def honesty(run: Command) -> Table:
    def by_cost(cards: int, way: str, label: str) -> list[Row]:
        return [
            babel(run, cards, way, cost).at("claims", "all", label) | {"label": str(cost)} for cost in COSTS_OF_A_LIE
        ]

    def panel(way: str) -> Panel:
        kinds = [(kind, cards) for cards in HANDS for kind in ("true", "false")]
        series = {f"{kind}, {cards} cards": by_cost(cards, way, f"turns with a {kind} claim") for kind, cards in kinds}
        return "The cost of a lie", f"Turns with a claim, among {way} bots", series

    draw(run, "honesty", *map(panel, WAYS))
    yield ["False claims, if a lie costs", *map(str, COSTS_OF_A_LIE[1:])]
    for way in WAYS:
        for cards in HANDS:
            rows = by_cost(cards, way, "its claims that are false")[1:]
            yield [f"{way.capitalize()}, {cards} cards", *map(of_row, rows)]


def lies(run: Command) -> Table:
    def bluffer(cards: int, name: str, *settings: str) -> Study:
        run.train(f"{name}-{cards}", "bluffer", f"game.hand_size={cards}", *settings)
        return run.study(f"{name}-{cards}", "language", 2000)

    for_the_duck = ["lineup.0.players.0=self@duck", "lineup.0.talk=true", "samples=5e6"]
    yield ["Speaker", "Cards", "Points of payoff from its lies", "From all its talk", "Games"]
    speakers: list[tuple[str, str, Callable[[int], Study]]] = [
        ("Taught, among its like", "a stranger", lambda cards: taught(run, cards, "language", 5000)),
        ("Untaught, among its like", "a stranger", lambda cards: babel(run, cards, "chatty", 0)),
        ("Out to win, among `loyal`", "selfish, to the character", lambda cards: bluffer(cards, "bluffer")),
        (
            "For the Duck, among `loyal`",
            "a Duck-sider, to the character",
            lambda cards: bluffer(cards, "duck-bluffer", *for_the_duck),
        ),
    ]
    for words, label, study in speakers:
        for cards in HANDS:
            rows = [study(cards).at("own_lies", series, label) for series in ("its lies", "all its talk")]
            yield [words, str(cards), *(of_row(row, POINTS) for row in rows), f"{rows[0]['games']:,}"]


def liveliness(run: Command) -> Table:
    studies = {cards: taught(run, cards, "objectives", 2000, TORN) for cards in ALL_HANDS}
    usual = {cards: taught(run, cards, "objectives,choosers", 5000) for cards in ALL_HANDS}

    def endings(by_cards: Mapping[int, Study]) -> dict[str, list[Row]]:
        return {
            kind: [study.at("objectives_by_turn", kind, "end") | {"label": cards} for cards, study in by_cards.items()]
            for kind in ("win", "help", "duck")
        }

    torn = endings(studies)
    draw(
        run,
        "liveliness",
        ("Cards in a hand", "How players end, if each has every stake", torn),
        ("Cards in a hand", "How they end in the usual population", endings(usual)),
    )
    yield ["Cards", "End on `win`", "On `help`", "On `duck`", "Payoff from switching"]
    for (cards, study), *rows in zip(usual.items(), *torn.values(), strict=True):
        yield [str(cards), *map(of_row, rows), of_row(study.at("choosers", "own", "win"), PAYOFF)]


def rule_of_thumb(run: Command) -> Table:
    def gain(cards: int) -> str:
        agents = ROOT / "examples/python/my_bot.toml", "lowest"
        ranking = run("rank", *agents, run.games(100_000), "--cross-games=0", f"--hand-size={cards}", SEED)
        [gap] = ranking["differences"]
        sign = -1 if gap["first"] == "lowest" else 1
        return with_reach(sign * gap["value"], sorted(sign * end for end in gap["ci95"]), POINTS)

    yield ["Against three `lowest`", *(f"{cards} cards" for cards in HANDS)]
    yield ["Points over `lowest`", *map(gain, HANDS)]


TABLES = [giving_up, kingmakers, alliance, hiding, language, honesty, lies, liveliness, rule_of_thumb]
