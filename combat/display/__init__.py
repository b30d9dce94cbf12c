"""An encounter as HTML or Markdown: the board, the log and the charts."""
