format: 1
name: Briscola
about: Take tricks for their card points. You need not follow suit, and you draw after each trick.
credit: Traditional, from Italy.
include: tricks
players: {min: 2, max: 4, teams: if count(players) is 4 then 2 else 0}

components:
  cards:
    about: The Italian pack. Three players leave out the 2 of cups.
    start: deck
    name: "{rank} of {suit}"
    shows: [points]
    only: count(players) is not 3 or name is not 2_of_cups
    defaults: {points: 0}
    every:
      suit: [coins, cups, swords, batons]
      rank:
        2: {value: 1}
        4: {value: 2}
        5: {value: 3}
        6: {value: 4}
        7: {value: 5}
        knave: {value: 6, points: 2}
        knight: {value: 7, points: 3}
        king: {value: 8, points: 4}
        3: {value: 9, points: 10}
        ace: {value: 10, points: 11}

zones:
  deck: {seen_by: nobody, refill: turned_up}
  turned_up: {seen_by: all, about: "Its suit is trumps, and it is the last card drawn."}

terms:
  player.playable: hand

actions:
  play_card: {about: Play any card to the trick.}

phases:
  draw_cards:
    about: Everyone draws a card, starting with whoever took the trick.
    do: {deal: 1, from: deck, to: hand, among: leader + leader.others}

play:
  - shuffle: deck
  - {deal: 3, from: deck, to: hand}
  - {draw: 1, from: deck, to: turned_up}
  - set: {trumps: top(turned_up).suit}
  - {lot: players, as: leader}
  - while: any(leader.hand)
    do: [trick, {if: any(turned_up), then: draw_cards}]

scoring:
  points:
    card_points: sum(winnings by points)
