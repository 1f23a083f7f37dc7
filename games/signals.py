from django.dispatch import Signal

# Sent with `game`, inside the transaction that ends it, however it ends.
game_ended = Signal()

# Sent with `game` inside each transaction that changes it. For a move or an undo, `before` is the
# position that it had, and `steps` are the moves just played.
game_changed = Signal()

# Sent with `game` and `user` before a seat at a shared table is offered or given, to a bot too.
# A receiver may raise a Refusal, and changes nothing.
seat_wanted = Signal()

# Sent with `game`, `user` and `role` after that, when the seat is about to be taken.
# A receiver may raise a Refusal.
seat_taking = Signal()

# Sent with `game`, `user` and `role` when a seat has been given up, or taken from its holder.
seat_left = Signal()

# Sent with `game` just before a shared table starts. A receiver may raise a Refusal.
table_starting = Signal()
