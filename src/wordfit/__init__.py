"""Find the word that fits a sentence, in Chinese, Japanese and English."""
