"""Adds state on pieces, triggers, modifiers, offers and outcomes to the generator's rule files."""

from .generator import Context, Generator

FORMS = {
    "number": "<piece>.wear|first(heap).stake|sum(tray by face)|count(spread)|rate(<piece>)"
    "|count(<piece>.attached)"
    "|sum(<pieces> as one by one.wear + count(table where value > one.value))",
    "truth": "<piece>.face_up|<player>.out|(<piece>.host is <maybe_piece>)|(sun in <piece>.tags)"
    "|(<piece>.zone is table)|(spot is nothing)",
    "maybe_piece": "<piece>.host|highest(<pieces> by <number:piece>, <number:piece>)"
    "|first(lowest(<groups> by it.value))",
    "pieces": "tops(heap)|tops(market)|row|brow|(row where face_up)|<player>.brow"
    "|sorted(<pieces> by <number:piece>, [value, weight])",
    "groups": "combinations(first(<pieces>, 4), <small>)"
    "|best_cover(first(<groups>, 5) by count(it))",
    "zone": "row|brow|market|table|new(spread)|(if spot is nothing then table else spot)",
}


class WithCardEffects(Generator):
    def forms(self, kind, depth):
        is_new = depth > 0 and kind in FORMS and self.chance(0.3)
        return FORMS[kind] if is_new else super().forms(kind, depth)

    def moving(self, context, depth):
        if self.chance(0.6):
            return super().moving(context, depth)
        return self.filled(
            context,
            {
                "move": "<pieces>",
                "to": self.one("deck", "row"),
                "under": self.one("<small>", "code"),
            },
            {"move": "first(<pieces>, 2)", "to": "table", "quiet": True},
            {"draw": 1, "from": "deck", "to": self.one("row", "brow", "table", "market")},
            {
                "deal": "all",
                "from": "discard",
                "to": "hand",
                "uneven": True,
                "starting_with": "boss",
            },
            {"pass": self.one("hand", "sleeve", "brow"), "to": "next(player)"},
            {"turn_up": self.one("top(row)", "top(deck)", "grid", "row where value > 2")},
            {"turn_down": "row"},
            {
                "hint": self.one("brow", "row", "grid"),
                "which": self.one("suit is sun", "value > 2"),
            },
            {"if": "any(hand) and any(table)", "attach": "first(hand)", "to": "top(table)"},
            {"move": "first(hand, 1)", "to": "spot otherwise table"},
            {"roll": self.one("tray", "tray where 3 > face")},
        ), context

    def storing(self, context, depth):
        if self.chance(0.7):
            return super().storing(context, depth)
        return self.filled(
            context,
            {
                "add": {
                    self.one("table.wear", "(top(table) otherwise first(cards)).wear"): "<small>"
                }
            },
            {"add": {"first(heap).stake": "<small>"}},
            {"set": {"spot": self.one("first(heap)", "discard")}},
            {"reset": self.one("wear", "stake")},
        ), context

    def asking(self, context, depth):
        if not context.actions or self.chance(0.5):
            return super().asking(context, depth)
        if self.chance(0.5):
            step = {
                "offer": [self.one(*context.actions), self.fill("heed(<number>, <piece>)", context)]
            }
            step |= self.one(
                {}, {"to": "others"}, {"to": "players", "until": "ticks > 3 or all_pass"}
            )
            return step | self.one({}, {"else": self.steps(context, 0, 1)}), context
        name, pick, inner = self.pick(context)
        step = {"choose": {name: pick}, "optional": self.chance(0.4), "do": self.steps(inner, 0, 2)}
        return step | self.one({}, {"who": "next(player)"}, {"secret": True}), context

    def document(self, phases, play, rules, effects):
        document = super().document(phases, play, rules, effects)
        plain = Context(barred=("rule",))
        self.actions = document["actions"]
        self.action("heed", plain.naming("n", "number").naming("what", "piece"))
        self.actions["heed(n, what)"] = self.actions.pop("heed")
        document["terms"] |= {
            "rate(card)": {
                "let": {"twice": "card.value * 2"},
                "by": "card.suit",
                "table": {"sun": "twice"},
                "else": "card.wear",
            },
            "player.held_value": {"means": "sum(hand by value)", "shown": True},
            "card.gap": {"means": "value - (top(deck).value otherwise 0) * wear", "shown": "table"},
        }
        del document["terms"][self.one("card.gap", "player.held_value")]
        self._add_things(document)
        self._add_abilities(document, plain)
        self._add_endings(document)
        return document

    def _add_things(self, document):
        zone, components = {"may_run_out": True}, document["components"]
        document["zones"] |= {
            "row": {"seen_by": "nobody", "layout": "row", **zone},
            "brow": {"each": "player", "seen_by": "others", **zone},
            "market": {"seen_by": "all", "piles_by": "suit", **zone},
            "spread": {"count": "as_needed", "seen_by": "all", **zone},
            "tray": {"seen_by": "all"},
        }
        document["variables"] |= {
            "wear": {"each": "piece", "start": 0, **self.one({}, {"while_in": ["table", "heap"]})},
            "stake": {"each": "heap", "start": 1},
            "spot": {"holds": "zone"},
        }
        components["bones"] = {"faces": "1..3", "count": 2, "start": "tray"}
        components["cards"]["defaults"] = {"tags": ["moon"]}
        components["jokers"]["defaults"] = {"tags": ["sun", "moon"]}
        components["jokers"]["list"]["joker"]["count"] = self.one(1, "count(players)")
        document["play"][4:4] = [
            {"draw": 2, "from": "deck", "to": "row"},
            {"deal": self.one(0, 1), "from": "deck", "to": "brow"},
            {"turn_up": f"top(row, {self.one(0, 1)})"},
            {
                "if": self.one("false", "any(deck) and any(table)"),
                "attach": "top(deck)",
                "to": "top(table)",
            },
        ]

    def _add_abilities(self, document, plain):
        def trigger(moment):
            # Its player may be nobody, in the set-up.
            steps = [{"add": {"ticks": 1}}, *self.steps(plain, 0, 2)]
            return moment | {"if": "ticks < 6 and player is not nothing", "do": steps}

        cards = document["components"]["cards"]
        cards["while_in"] = ["table", "market"]
        cards["defaults"]["whenever"] = trigger(
            self.one({"moved": "it", "to": "table"}, {"moved": "it", "from": "deck", "to": "hand"})
        )
        cards["list"] |= {
            "sun_3": {"whenever": trigger({"moved": "other", "from": self.one("hand", "table")})},
            "moon_3": {"whenever": trigger({self.one("before", "after"): "busy"})},
            "sun_4": {"gives": {"to": self.one("table except it", "cards"), "weight": 1}},
            "moon_4": {
                "gives": {
                    "to": self.one("boss.hand", "it.attached", "table where value > 1"),
                    "weight": self.one(
                        {"times": 2}, {"becomes": "total"}, {"add": -1, "at_least": 0}
                    ),
                    "tags": ["sun"],
                }
            },
        }
        if self.chance(0.3):
            document["rules"]["third_rule"] = trigger({"moved": "thing", "to": "discard"})

    def _add_endings(self, document):
        players = document["players"]
        players = players if isinstance(players, dict) else {"min": players, "max": players}
        document["players"] = players | {"out": self.one("chips > 4", "false")}
        document |= self.one({}, {"ends_when": "chips > 6 or total > 8"}, {"stalemate": 3})
        if self.chance(0.5):
            del document["scoring"]["tie_breaks"]
            document["scoring"] |= self.one({"wins_if": "score > 2"}, {"loses_if": "any(hand)"})
