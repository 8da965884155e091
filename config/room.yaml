# The demo room: one cabinet of each kind. docs/configuration.md explains every key.
room: 6192
mode: demo

casino_tables:
  - id: classic
    game: video_poker
    max_players: 1
    video_poker:
      cabinet: classic
      payout: full
  - id: ultimate_x_single
    game: video_poker
    max_players: 1
    video_poker:
      cabinet: ultimate_x_single
      payout: full
  - id: ultimate_x_multi
    game: video_poker
    max_players: 1
    video_poker:
      cabinet: ultimate_x_multi
      payout: full
  - id: super_times_pay
    game: video_poker
    max_players: 1
    video_poker:
      cabinet: super_times_pay
      payout: full
  - id: hot_roll
    game: video_poker
    max_players: 1
    video_poker:
      cabinet: hot_roll
      payout: full
