"""Runs scenarios through the whole product and judges what came of them."""
