"""What a call to a wallet would pay, and what its result says was paid."""
