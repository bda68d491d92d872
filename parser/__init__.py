"""Text to scored programs, with the corpus, training and calibration behind them."""
