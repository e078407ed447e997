"""Internal. What any printout needs: fonts, safe text and the server's address."""
