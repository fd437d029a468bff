"""The owner's pages: the site's state and policy, its accounts, and its calls."""
