"""A transition parser, whose moves a small recurrent network scores."""
