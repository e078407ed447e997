"""What every page rests on: routes, signing in, forms, streams and limits."""
