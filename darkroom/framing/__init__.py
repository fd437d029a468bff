"""Find the frames on a piece of negative film. `film.find_film` is the way in."""
