# A match of several hands, with the deal passing to the left.
# A game that includes this writes the phase 'one_hand'.
format: 1

options:
  hands: {default: 0, min: 0, max: 100, about: Hands in the match; 0 plays to the target}
  target_score: {default: 100, min: 1, max: 1000, about: The score that ends the match}

variables:
  dealer: {start: seat(count(players))}
  hands_played: 0

terms:
  target_reached: any(players where score >= target_score)
  match_over:
    about: It also ends when all but one are out.
    means: >-
      (dealer.others is empty and count(players) > 1)
      or (if hands > 0 then hands_played >= hands else target_reached)

phases:
  choose_dealer:
    - {lot: players, as: dealer}
  pass_the_deal:
    - add: {hands_played: 1}
    - set: {dealer: next(dealer)}

play:
  - choose_dealer
  - {until: match_over, do: [one_hand, pass_the_deal]}
