"""Trips: an aircraft flown through stops, with times, fuel and what stands in its way."""
