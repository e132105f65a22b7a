"""The Play screen: the felt, the round's questions, the pads, and rounds saved with no signal."""
