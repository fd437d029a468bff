"""A finished story as a picture, a link preview and a booklet. No Django, since they are drawn in another process."""
