from django.dispatch import Signal

# Sent with `game`, inside the transaction that ends it, however it ends.
game_ended = Signal()
