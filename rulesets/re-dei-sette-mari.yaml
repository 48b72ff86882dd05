format: 1
name: Re dei Sette Mari
about: >-
  "King of the Seven Seas". Capture ships by matching their value. Only ships of your own
  faction score, and the last player to clear the field holds a valuable title.
credit: An Italian game of the Scopa family. Its rulebook names no author.
group: At sea

players: {min: 2, max: 4}

options:
  hand_size: {default: 3, min: 1, max: 12, about: Cards dealt each round}
  title_bonus: {default: 10, about: Points for holding the title}
  single_first: {default: false, about: A single equal ship must be taken before a sum}
  events_earn_title: {default: true, about: Clearing the field with an event earns the title}
  dealer_seat: {default: 0, min: 0, max: 4, about: "The dealer's seat, from 1; 0 draws lots"}

components:
  ships:
    start: deck
    back: {image: art/sette-mari/compass.svg}
    shows: []
    every:
      faction:
        royal_navy: {colour: blue, image: art/sette-mari/royal-navy.svg}
        pirati: {colour: red, image: art/sette-mari/pirati.svg}
        corsari: {colour: green, image: art/sette-mari/corsari.svg}
        ciurma_fantasma: {colour: purple, image: art/sette-mari/ciurma-fantasma.svg}
      value: 1..10
  # STAND-IN EVENTS. The rulebook names only Tornado and prints no effect.
  # If you own the game, replace these with the events on your cards.
  events:
    about: The events are stand-ins, because the rulebook names only Tornado and prints no effect.
    start: deck
    defaults: {count: 2}
    list:
      tornado:
        text: Every ship on the field is discarded.
        image: art/sette-mari/tornado.svg
        effect: {move: field, to: discard}
      abbordaggio:
        text: Capture one ship of your choice from the field.
        image: art/sette-mari/abbordaggio.svg
        effect: {if: any(field), ask: board}
      kraken:
        text: Each opponent's lowest recovered ship returns to the field.
        image: art/sette-mari/kraken.svg
        effect:
          for: victim
          in: opponents where any(recovered)
          do: {move: lowest(victim.recovered by value), to: field}
      cannocchiale:
        text: Look at one opponent's hand.
        image: art/sette-mari/cannocchiale.svg
        effect: {ask: spy}
  title:
    start: aside
    list:
      ripulitore:
        label: Ripulitore dei Mari
        text: Held by whoever last cleared the field.
        image: art/sette-mari/ripulitore.svg

zones:
  deck: {seen_by: nobody}
  field: {seen_by: all}
  discard: {seen_by: all, layout: pile}
  aside: {seen_by: all, layout: pile}
  hand: {each: player, seen_by: owner}
  recovered: {each: player, seen_by: all, about: Captured ships of your own faction.}
  destroyed: {each: player, seen_by: all, layout: pile, about: Captured ships of other factions.}
  honours: {each: player, seen_by: all}

variables:
  flag: {each: player, holds: faction, about: Your faction.}
  dealer: {holds: player, about: The dealer stays the same all game.}

terms:
  ship.catches:
    means: sums(field by value, ship.value)
    why: A capture must add up to the value of the ship that you play.
  ship.allowed_catches:
    label: possible catches
    about: "[if single_first: A single ship of equal value must be captured before a set.]"
    means: >-
      if single_first then (catches where count(it) is 1 otherwise catches) else catches
    why: "[if single_first: A single ship of the same value must be captured before a set.]"
  player.ships_destroyed: {means: count(destroyed), label: ships destroyed}
  share:
    about: When fewer than two full hands of {hand_size} each remain, they are all dealt evenly, for one last round.
    means: >-
      if count(deck) < 2 * hand_size * count(players)
      then round_down(count(deck) / count(players)) else hand_size

actions:
  choose_faction:
    about: Choose a faction that nobody has yet. Ships of unchosen factions stay in the deck.
    label: "choose {side}"
    prompt: Choose your faction.
    pick: {side: distinct(ships by faction) except players.flag}
    do: {set: {flag: side}}
  play_ship:
    about: >-
      Play a ship. If its value equals that of a ship on the field, or the sum of several, you must
      capture one such set, together with your ship. Otherwise it stays on the field. Clearing the
      field is a sweep.
    label: "play {ship}[ and capture {catch}]"
    pick:
      ship: hand where kind is ships
      catch: {from: ship.allowed_catches, if_any: true}
    why: You hold no ship.
    do:
      - {move: ship, to: field}
      - {if: any(catch), then: capture(ship + catch)}
      - {if: field is empty, then: sweep}
  play_event:
    about: >-
      Play an event. Do what it says, and discard it. [if events_earn_title: If that clears the
      field, it is a sweep.][if not events_earn_title: Clearing the field this way is no sweep.]
    label: "play {event}"
    pick: {event: hand where kind is events}
    why: You hold no event.
    do:
      - let: {ships_before: count(field)}
      - {move: event, to: discard}
      - resolve: event
      - {if: events_earn_title and ships_before > 0 and field is empty, then: sweep}
  board:
    about: After abbordaggio, choose the ship to capture.
    label: "board {prize}"
    pick: {prize: field}
    do: capture([prize])
  spy:
    about: After cannocchiale, choose whose hand to see.
    label: "look at the hand of {target}"
    prompt: Whose hand will you look at?
    pick: {target: opponents}
    do: {reveal: target.hand, to: player}

phases:
  choose_dealer:
    about: >-
      [if dealer_seat is 0: Draw lots for the dealer.][if dealer_seat > 0: The player in seat
      {dealer_seat} is the dealer.]
    do:
      - if: dealer_seat is 0
        then: {lot: players, as: dealer}
        else: {set: {dealer: seat(dealer_seat)}}
      - say: "{dealer} deals"
  round:
    about: Starting after the dealer, take turns to play one card, until the hands are empty.
    do:
      - {deal: share, from: deck, to: hand, about: "Deal {hand_size} cards to each player."}
      - {turns: [play_ship, play_event], from: next(dealer), until: hand is empty}
  capture(haul):
    about: Ships of your own faction are recovered, and the rest are destroyed.
    do:
      - {move: haul where faction is flag, to: recovered}
      - {move: haul where faction is not flag, to: destroyed}
  sweep:
    about: Whoever clears the field takes the title, from the middle or from whoever had it.
    do:
      - say: "{player} clears the field"
      - {if: honours is empty, move: title, to: honours}

play:
  - about: In seat order, everyone chooses a faction.
    turns: choose_faction
  - choose_dealer
  - shuffle: deck
  - about: Play rounds until the deck cannot give everyone a card.
    while: count(deck) >= count(players)
    do: round

scoring:
  about: Ships left on the field go to nobody.
  points:
    recovered_ships:
      about: The values of the ships that you have recovered.
      worth: sum(recovered by value)
    title:
      about: "{title_bonus} for holding the title at the end."
      worth: count(honours) * title_bonus
  wins: highest
  tie_breaks: [ships_destroyed]
