"""The owner's pages: the site's state and policy, its accounts, its calls and its decks."""
