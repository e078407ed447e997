"""Internal. What any printout needs: fonts, safe text, prose and the server's address."""
