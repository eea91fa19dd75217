"""The class server: a second front end over the same sittings, for a browser."""
