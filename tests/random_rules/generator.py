"""Writes a seeded, random, well-typed rule file."""

from dataclasses import dataclass, field, replace
from random import Random

VARIABLES = {
    "total": {"start": 0},
    "share": {"start": 0.5},
    "chips": {"each": "player", "start": 1},
    "flag": {"start": False},
    "boss": {"start": "seat(1)"},
    "held": {"holds": "piece"},
    "marked": {"holds": "pieces"},
    "called": {"holds": "suit"},
    "pips": {"holds": "numbers"},
    "code": {"seen_by": "nobody", "one_of": "0..3"},
    "guess": {"each": "player", "seen_by": "owner", "one_of": "0..3"},
    "cup": {"each": "player", "seen_by": "owner", "holds": "numbers", "one_of": "1..3"},
    "spy": {"seen_by": "nobody", "start": "seat(1)"},
}
OPEN = {"total": "number", "share": "number", "chips": "number", "flag": "truth"}
OPEN |= {"boss": "player", "held": "piece", "marked": "pieces", "called": "word", "pips": "numbers"}

# For each type, the ways to write one. The first few need nothing further.
FORMS = {
    "number": (
        "0|1|2|3|0.1|1.5|total|share|chips|code|guess|bonus|count(deck)|count(hand)|seat",
        "(<number> + <number>)|(<number> - <number>)|(<number> * <whole>)|(<number> / 3)"
        "|(<number> mod 3)|(<whole> / max(1, <whole>))|-<whole>|count(<pieces>)|count(<players>)"
        "|sum(<pieces> by <number:piece>)|sum(<numbers>)|max(<pieces> by <number:piece>)"
        "|min(<numbers>)|min(<number>, <number>)|abs(<number>)|round_up(<number>)"
        "|round_down(<number>)|<piece>.value|<piece>.weight|<player>.chips|<player>.guess"
        "|<player>.score|sum(<players> by <number:player>)|count(<groups>)"
        "|sum(<groups> by count(it))|(first(<numbers>) otherwise 0)|<piece>.worth|<player>.might"
        "|mix(<number>, <piece>)|steps_down(<small>)|(if <truth> then <number> else <number>)",
    ),
    "whole": ("0|1|2|3|count(table)", "count(<pieces>)|round_down(<number>)|<piece>.value"),
    "small": ("0|1|1|2", "(<whole> mod 3)|min(count(<pieces>), 2)"),
    "truth": (
        "true|false|flag|fancy|any(table)|hand is empty|held is nothing",
        "(<truth> and <truth>)|(<truth> or <truth>)|(not <truth>)|(<number> > <number>)"
        "|(<number> <= <number>)|(<number> is <number>)|(<maybe_piece> is <maybe_piece>)"
        "|(<player> is not <player>)|(<word> is <word>)|(<maybe_piece> in <pieces>)"
        "|(<number> in <numbers>)|any(<pieces> where <truth:piece>)|no(<pieces>)"
        "|all(<players> where <truth:player>)|(<pieces> is <pieces>)|same(<pieces> by suit)"
        "|consecutive(<pieces> by value)|same_order(<pieces>, <pieces>)|(<piece> is jokers)"
        "|(first(heap where any(it)) is nothing)|(<piece>.holder is <player>)|is_even(<small>)"
        "|(<piece>.colour is red)|(sun_1 in <pieces>)",
    ),
    "word": ("sun|moon|called", "<piece>.suit|first(distinct(<pieces> by suit))"),
    "player": (
        "player|player|boss|spy|seat(1)|seat(2)",
        "next(<player>)|previous(<player>, <whole>)|highest(players by <number:player>)"
        "|(<piece>.holder otherwise player)|(only(<players>) otherwise boss)"
        "|(<player>.partner otherwise player)|(if <truth> then <player> else <player>)",
    ),
    "players": (
        "players|others|team|opponents|teams",
        "(<players> where <truth:player>)|most(players by <number:player>)|[<player>, <player>]"
        "|(players except <player>)|turn_order(<player>)|sorted(<players> by <number:player>)",
    ),
    "maybe_piece": (
        "held|top(deck)|top(table)|first(hand)|top(discard)",
        "first(<pieces>)|last(<pieces>)|only(<pieces>)|item(<pieces>, <whole>)"
        "|highest(<pieces> by <number:piece>)|lowest(<pieces> by <number:piece>)",
    ),
    "piece": (
        "first(cards)|(top(table) otherwise last(cards))",
        "(<maybe_piece> otherwise first(cards))",
    ),
    "pieces": (
        "hand|hand|table|deck|discard|sleeve|grid|marked|jokers",
        "(<pieces> where <truth:piece>)|(<pieces> + <maybe_piece>)|(<pieces> + <pieces>)"
        "|(<pieces> except <pieces>)|(<pieces> except <maybe_piece>)|first(<pieces>, <small>)"
        "|top(<pieces>, <small>)|bottom(<pieces>, <small>)|<player>.hand|<players>.hand"
        "|sorted(<pieces> by <number:piece>)"
        "|least(<pieces> by <number:piece>)|reversed(<pieces>)|(<pieces> otherwise <pieces>)"
        "|first(<groups>)|(if <truth> then <pieces> else <pieces>)|peeled(<pieces>)|<zone>",
    ),
    "numbers": (
        "pips|cup|(1..3)|[2, 2, 3]",
        "<pieces>.value|each(<pieces> by <number:piece>)|(<small>..3)|(<numbers> + <number>)"
        "|distinct(<numbers>)|(<numbers> where it > <number:number>)|<players>.chips",
    ),
    "groups": (
        "columns(grid)|rows(grid)|groups(hand by suit)",
        "groups(<pieces> by <number:piece>)|sets(first(<pieces>, 5) by suit, 2)"
        "|runs(first(<pieces>, 5) by value per suit, 2)|sums(first(<pieces>, 5) by value, <whole>)",
    ),
    "zone": (
        "hand|hand|table|discard|deck|sleeve|grid|first(heap)",
        "<player>.hand|<player>.sleeve|(if <truth> then <zone> else <zone>)",
    ),
}
# Ways to write one expression, `@`, twice. In some, its first use is not always reached.
TWICE = {
    "number": "max(@, <number> - @)|((if <truth> then @ else 1) + @)",
    "truth": "((@ and <truth>) or not @)|((<truth> and @) or not @)",
    "pieces": "((@ except <pieces>) + first(@, 1))|((<pieces> otherwise @) except last(@))",
}
ITEMS = {"pieces": "piece", "players": "player", "numbers": "number", "groups": "pieces"}
OF_SUBJECT = {
    ("number", "piece"): "value|weight|worth|it.value",
    ("number", "player"): "chips|guess|count(hand)|sum(hand by value)|it.seat",
    ("truth", "piece"): "(suit is sun)|(value > 2)|(it in marked)|(it is not held)|(it is cards)",
    ("truth", "player"): "(chips > 1)|any(hand)|(guess is 1)|(it is not spy)",
}


@dataclass(frozen=True)
class Context:
    names: tuple[tuple[str, str], ...] = ()
    subject: str = ""
    ends: tuple[str, ...] = ("game",)
    # The forms that are ruled out here, by a word in them.
    barred: tuple[str, ...] = ()
    phases: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    resolves: bool = False
    gives_turn: bool = False

    def naming(self, name, kind):
        return replace(self, names=(*self.names, (name, kind)))


@dataclass
class Generator:
    rng: Random
    count: int = 0
    # How deep its expressions are.
    depth: int = 2
    actions: dict = field(default_factory=dict)
    # How often it writes a costly expression again, which the lowering may then share.
    repeats: float = 0
    costly: dict = field(default_factory=dict)

    def one(self, *choices):
        return self.rng.choice(choices)

    def chance(self, share):
        return self.rng.random() < share

    def name(self):
        self.count += 1
        return f"x{self.count}"

    def expr(self, kind, context, depth=None):
        if self.repeats and (kind, context) in self.costly and self.chance(self.repeats):
            return self.costly[kind, context]
        text = self.new_expr(kind, context, self.depth if depth is None else depth)
        if self.repeats and (" where " in text or " by " in text) and len(text) < 100:
            self.costly[kind, context] = text
            if kind in TWICE and self.chance(self.repeats):
                return self.fill(self.one(*TWICE[kind].split("|")), context, 0).replace("@", text)
        return text

    def new_expr(self, kind, context, depth):
        if kind == "piece" and self.chance(0.01):
            kind = "maybe_piece"
        own = [
            name for name, other in context.names if other in (kind, kind.removeprefix("maybe_"))
        ]
        if own and self.chance(0.5):
            return self.one(*own)
        if (kind, context.subject) in OF_SUBJECT and self.chance(0.6):
            forms = OF_SUBJECT[kind, context.subject]
        else:
            forms = self.forms(kind, depth)
        allowed = [form for form in forms.split("|") if not any(b in form for b in context.barred)]
        return self.fill(self.one(*allowed), context, depth - 1)

    def forms(self, kind, depth):
        return FORMS[kind][depth > 0 and self.chance(0.7)]

    def fill(self, form, context, depth=None):
        text, *rest = form.replace("<=", "≤").split("<")
        for part in rest:
            hole, _, after = part.partition(">")
            kind, _, subject = hole.partition(":")
            text += (
                self.expr(kind, replace(context, subject=subject) if subject else context, depth)
                + after
            )
        return text.replace("≤", "<=")

    def steps(self, context, depth, most=4):
        steps = []
        for _ in range(self.rng.randint(1, most)):
            kinds = [
                self.moving,
                self.moving,
                self.storing,
                self.storing,
                self.naming,
                self.telling,
            ]
            kinds += [self.flow, self.flow, self.asking, self.calling] if depth > 0 else []
            step, inner = self.one(*kinds)(context, depth)
            if (
                inner is context
                and isinstance(step, dict)
                and "if" not in step
                and self.chance(0.15)
            ):
                step = {"if": self.expr("truth", context), **step}
            steps.append(step)
            if inner is not context and context.actions and self.chance(0.4):
                steps += [{"ask": "wait"}, self.keeping(*inner.names[-1])]
            context = inner
        return steps

    def keeping(self, name, kind):
        """A use of a name, so that it lasts through the decision before."""
        number = {"number": name, "piece": f"{name}.value", "player": f"{name}.seat"}
        number |= {
            "pieces": f"sum({name} by value)",
            "players": f"count({name})",
            "numbers": f"sum({name})",
        }
        return {"set": {"code": f"round_down({number.get(kind, 0)}) mod 4"}}

    def filled(self, context, *templates):
        def fill(value):
            if isinstance(value, dict):
                return {self.fill(key, context, 0): fill(inner) for key, inner in value.items()}
            if isinstance(value, list):
                return list(map(fill, value))
            return self.fill(value, context) if isinstance(value, str) else value

        return fill(self.one(*templates))

    def moving(self, context, depth):
        openly = {"openly": True} if self.chance(0.15) else {}
        return self.filled(
            context,
            {"move": "<pieces>", "to": "<zone>", **openly},
            {"move": "[<maybe_piece>]", "to": "<zone>", **openly},
            {"move": "<piece>", "to": "<zone>", **openly},
            {"draw": "<small>", "from": "<zone>", "to": "<zone>", **openly},
            {"draw": 1, "from": "deck", "to": "hand"},
            {"deal": self.one(1, "all"), "from": "deck", "to": self.one("hand", "sleeve")},
            {"shuffle": self.one("deck", "discard", "sleeve")},
            {
                "swap": self.one(
                    ["<piece>", "<piece>"], ["hand", "<player>.sleeve"], ["deck", "hand"]
                )
            },
            {"reveal": "<pieces>", **self.one({}, {"to": "<player>"})},
            {
                "reveal": self.one("code", "guess", "players.cup", "spy"),
                **self.one({}, {"to": "<player>"}),
            },
        ), context

    def hiding(self, context):
        return self.filled(
            context,
            {"set": {"code": "<whole> mod 4"}},
            {"set": {self.one("guess", "<player>.guess"): "<whole> mod 4"}},
            {"set": {"spy": "<player>"}},
            {"reset": self.one("code", "cup", "guess")},
        )

    def storing(self, context, depth):
        if self.chance(0.3):
            return self.hiding(context), context
        name = self.one(*OPEN)
        kind = "maybe_piece" if name == "held" else OPEN[name]
        value = f"first(<{kind}>, 6)" if kind in ITEMS else f"<{kind}>"
        return self.filled(
            context,
            {"set": {name: value}},
            {"set": {name: value}, "openly": self.chance(0.5)},
            {"add": {self.one("total", "share", "chips", "<players>.chips"): "<number> mod 5"}},
            {"add": {"marked": "<maybe_piece>"}},
            {"reset": name},
            {"roll": "die", "as": self.one("code", "guess", "total")},
            {"roll": "die", "times": "<small>", "as": self.one("cup", "pips")},
            {"lot": "players", "as": self.one("spy", "boss")},
            {"lot": "<players> otherwise players", "as": "spy"},
            {"direction": self.one("reverse", "clockwise", "anticlockwise")},
        ), context

    def naming(self, context, depth):
        name, kind = (
            self.name(),
            self.one(*ITEMS, "number", "truth", "player", "piece", "zone", "word"),
        )
        step, kind = self.one(
            ({"let": {name: f"<{kind}>"}}, "pieces" if kind == "zone" else kind),
            (
                {"let": {name: f"<{kind}>"}, "openly": self.chance(0.2)},
                "pieces" if kind == "zone" else kind,
            ),
            ({"let": {name: "if <truth> then hand else <zone>"}}, "zone"),
            ({"draw": "<small>", "from": "<zone>", "to": "<zone>", "as": name}, "pieces"),
            ({"roll": "die", "as": name}, "number"),
            ({"lot": "<pieces> otherwise cards", "as": name}, "piece"),
            ({"lot": "<numbers> + 1", "as": name}, "number"),
            ({"rank": "players", "by": "<number:player>", "ties": "die", "as": name}, "players"),
            (
                {"rank": "<players>", "adding": "die", "ties": "die", "places": 1, "as": name},
                "players",
            ),
        )
        return self.filled(context, step), context.naming(name, kind)

    def telling(self, context, depth):
        kind = self.one("number", "truth", "pieces", "maybe_piece", "player", "numbers")
        return self.filled(
            context,
            {
                "say": f"It is {{<{kind}>}}",
                **self.one({}, {}, {"to": "<player>"}, {"openly": True}),
            },
            {"score": "<number> mod 7", "as": "won", **self.one({}, {"to": "<players>"})},
        ), context

    def flow(self, context, depth):
        name, kind = self.name(), self.one(*ITEMS)
        truth, inner = self.expr("truth", context), depth - 1
        match self.rng.randrange(9):
            case 0 | 1:
                step = {"if": truth, "then": self.steps(context, inner, 3)}
                step |= {"else": self.steps(context, inner, 2)} if self.chance(0.5) else {}
            case 2:
                step = {"if": truth, "then": self.hiding(context)}
                step |= {"else": self.hiding(context)} if self.chance(0.5) else {}
            case 3:
                items = f"first({self.expr(kind, context)}, 3)"
                step = {
                    "for": name,
                    "in": items,
                    "do": self.steps(context.naming(name, ITEMS[kind]), inner, 3),
                }
            case 4:
                step = {
                    "for": "player",
                    "in": self.expr("players", context),
                    "do": self.steps(context, inner, 2),
                }
            case 5:
                step = {"repeat": self.expr("small", context), "do": self.steps(context, inner, 2)}
            case 6:
                body = [{"add": {"ticks": 1}}, *self.steps(context, inner, 2)]
                step = self.one(
                    {"while": f"ticks < 4 and {truth}"}, {"until": f"ticks > 3 or {truth}"}
                ) | {"do": body}
            case 7 if context.gives_turn:
                step = {"next_turn": self.expr("player", context)}
            case _:
                step = {
                    "if": f"{truth} and total mod 2 is 1",
                    "end": self.one(*context.ends, *context.ends[1:] * 3),
                }
                step |= (
                    {"with_rules": True}
                    if self.chance(0.3) and "rule" not in context.barred
                    else {}
                )
        return step, context

    def asking(self, context, depth):
        if not context.actions:
            return self.moving(context, depth)
        actions = [*self.rng.sample(context.actions, min(2, len(context.actions)))]
        verb = self.one("ask", "ask", "turns")
        step = {verb: actions}
        if self.chance(0.4):
            step["who" if verb == "ask" else "from"] = self.expr("player", context)
        if verb == "turns" and self.chance(0.3):
            step["skip"] = self.expr("truth", context)
        if (
            verb == "turns"
            and all(name.startswith("quiet") for name in actions)
            and self.chance(0.6)
        ):
            step["together"] = True
        if self.chance(0.3):
            step["else"] = self.steps(
                replace(context, ends=("game",), gives_turn=False, resolves=False, actions=()), 0, 2
            )
        elif self.chance(0.97):
            actions.append("wait")
        return step, context

    def calling(self, context, depth):
        if context.resolves and self.chance(0.5):
            return {"resolve": self.expr("piece", context)}, context
        if not context.phases:
            return self.telling(context, depth)
        return self.fill(self.one(*context.phases), context), context

    def pick(self, context):
        source, kind = self.one(
            ("hand", "piece"),
            ("hand", "piece"),
            ("table", "piece"),
            ("grid", "piece"),
            ("hand where <truth:piece>", "piece"),
            ("hand + table", "piece"),
            ("sleeve", "piece"),
            ("1..3", "number"),
            ("[2, 2, 3, 1.5]", "number"),
            ("others", "player"),
            ("distinct(hand by suit)", "word"),
            ("sets(hand by suit, 2)", "pieces"),
            ("heap", "zone"),
            (self.one("<pieces>", "next(player).hand", "hand"), "piece"),
        )
        name, pick = self.name(), {"from": self.fill(source, context, 1)}
        if kind in ("piece", "number", "player") and self.chance(0.3):
            pick["count"], kind = self.one(2, "0..2", "1..2"), f"{kind}s"
        if self.chance(0.2):
            pick["where"] = self.expr("truth", context.naming(name, kind), 1)
        if kind in ("piece", "pieces") and self.chance(0.3):
            pick["if_any"], kind = True, kind if kind == "pieces" else "maybe_piece"
        return name, pick, context.naming(name, kind)

    def action(self, name, context):
        context, action, picks = replace(context, ends=(*context.ends, name)), {}, {}
        if self.chance(0.25):
            action["when"] = self.expr("truth", context, 1)
        for _ in range(self.one(0, 1, 1, 1, 2)):
            pick, picks[pick], context = self.pick(context)
        if picks:
            action |= {"pick": picks, "secret": self.chance(0.3)}
        if picks and self.chance(0.4):
            action["label"] = f"{name} " + " ".join(f"{{{pick}}}" for pick in picks)
        steps = self.steps(context, 2 if context.actions else 1)
        if picks and context.actions and self.chance(0.5):
            steps += [{"ask": "wait", "who": "next(player)"}, self.keeping(*context.names[-1])]
        self.actions[name] = action | {"do": steps}

    def terms(self):
        plain = Context(
            barred=("worth", "might", "mix", "steps_down", "is_even", "peeled", "score")
        )
        inner = replace(plain, barred=("might", "mix", "score"))
        return {
            "card.worth": self.expr("number", plain.naming("card", "piece")) + " + value",
            "player.might": self.expr("number", inner),
            "mix(a, b)": self.expr("number", inner.naming("a", "number").naming("b", "piece")),
            "steps_down(n)": self.fill("if n <= 0 then <number> else n + steps_down(n - 1)", plain),
            "is_even(n)": "n is 0 or is_odd(n - 1)",
            "is_odd(n)": "n is not 0 and is_even(n - 1)",
            "peeled(some)": "if count(some) <= 2 then some + [] else peeled(some except "
            "first(some))",
        }

    def game(self):
        self.depth = self.one(1, 1, 2, 3)
        quiet = Context()
        for name in ("quiet_a", "quiet_b"):
            self.action(name, quiet)
        simple = Context(actions=("quiet_a", "quiet_b"))
        phases = {}
        own = (
            replace(simple, ends=("game", "errand")).naming("n", "number").naming("some", "pieces")
        )
        phases["errand(n, some)"] = self.steps(own, 2)
        own = replace(simple, ends=("game", "again")).naming("n", "number")
        phases["again(n)"] = [
            *self.steps(own, 1, 2),
            {"if": "n > 0", "then": "again(n - 1)"},
            *self.steps(own, 1, 2),
        ]
        calls = replace(simple, phases=("errand(<number>, <pieces>)", "again(<small>)"))
        chain = {"if": "ticks < 4", "then": [{"add": {"ticks": 1}}, {"resolve": "last(jokers)"}]}
        effects = [
            [{"let": {"own": "it"}}, *self.steps(calls.naming("own", "piece"), 1, 2)]
            for _ in range(3)
        ]
        effects[0].append(chain)
        calls = replace(calls, resolves=True)
        self.action("busy", calls)
        in_turn = replace(calls, ends=("game", "turn", "turns"), gives_turn=True)
        phases["aside"] = self.steps(replace(in_turn, ends=(*in_turn.ends, "aside")), 1)
        self.action("leading", replace(in_turn, phases=("aside", "aside", *calls.phases)))
        everything = replace(calls, actions=(*calls.actions, "busy"))
        phases["whole_turn"] = [
            {"ask": ["leading", self.one("busy", "wait")]},
            *self.steps(in_turn, 1, 2),
        ]
        rounds = self.one(
            {"turns": ["leading", "busy", "wait"]},
            {"turns": "whole_turn", "else": {"say": "Stuck"}},
        )
        play = [
            {"shuffle": "deck"},
            {"deal": 2, "from": "deck", "to": "hand"},
            {"draw": 1, "from": "deck", "to": "table"},
            {"draw": self.one(0, 2), "from": "deck", "to": "grid"},
            {
                "for": "player",
                "in": "[seat(1)]",
                "do": [*self.steps(everything, 2, 5), {"ask": "wait"}],
            },
            {"reset": "turns_taken"},
            rounds | {"until": "turns_taken >= 5"},
        ]
        plain = Context(barred=("rule",))
        counted = {
            "before": ["leading", "busy", "wait", "whole_turn"],
            "do": {"add": {"turns_taken": 1}},
        }
        rules = {"counting": counted}
        for name in ("first_rule", "second_rule"):
            moment = self.one("before", "after", "after", "instead_of")
            target = self.one("errand", "busy", "leading", "quiet_a", "aside")
            rules[name] = {
                moment: target,
                "if": self.expr("truth", plain),
                "do": self.steps(plain, 1, 2),
            }
        return self.document(phases, play, rules, effects)

    def document(self, phases, play, rules, effects):
        scoring = Context(barred=("score",))
        zone = {"may_run_out": True}
        return {
            "format": 1,
            "name": "Random",
            "players": self.one(
                2,
                2,
                3,
                {"min": 4, "max": 4, "teams": 2},
                {"min": 2, "max": 2, "dummies": {"up_to": 3}},
            ),
            "options": {"bonus": self.one(0, 2, 0.25), "fancy": self.chance(0.5)},
            "components": {
                "cards": {
                    "start": "deck",
                    "name": "{suit} {value}",
                    "every": {
                        "suit": {"sun": {"colour": "red", "weight": 0.1}, "moon": {"weight": 2}},
                        "value": "1..5",
                    },
                    "list": {"sun_1": {"effect": effects[0]}, "moon_2": {"effect": effects[1]}},
                },
                "jokers": {
                    "start": "deck",
                    "back": self.one("card", "card", "tile"),
                    "list": {
                        "joker": {
                            "count": self.one(1, 1, 3),
                            "value": 0,
                            "weight": 1,
                            "suit": "moon",
                            "effect": effects[2],
                        }
                    },
                },
                "die": {"faces": "1..3"},
            },
            "zones": {
                "deck": {"seen_by": "nobody", **zone, **self.one({}, {"refill": "discard"})},
                "discard": {"seen_by": "all", "layout": "pile", **zone},
                "table": {"seen_by": "all", **zone},
                "grid": {"seen_by": self.one("all", "nobody"), "columns": 2, **zone},
                "heap": {"count": 2, "seen_by": "all", "may_run_out": self.chance(0.9)},
                "hand": {"each": "player", "seen_by": "owner", **zone},
                "sleeve": {
                    "each": "player",
                    "seen_by": "owner",
                    "layout": self.one("hand", "row"),
                    **zone,
                },
            },
            "variables": VARIABLES | {"ticks": 0, "turns_taken": 0},
            "terms": self.terms(),
            "actions": self.actions | {"wait": {"last_resort": self.chance(0.5)}},
            "phases": phases,
            "rules": rules,
            "play": play,
            "scoring": {
                "points": {"won": {"about": "Won."}, "kept": self.expr("number", scoring)},
                "wins": self.one("highest", "lowest"),
                "tie_breaks": [self.expr("number", scoring)],
            },
        }
