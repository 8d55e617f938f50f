"""What rounds add up to: points, series and handicaps."""
