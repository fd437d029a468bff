"""The film index, pure: the catalogue of film stocks, money, and price lists."""
