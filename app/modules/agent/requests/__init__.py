"""The queue, its leases, and what is stored of each request."""
