"""The compiled search behind `captain`: a value network, a turn planner and rollouts."""
