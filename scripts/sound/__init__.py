"""Makes every file in client/assets/sound from arithmetic. Run `python -m scripts.sound`."""
