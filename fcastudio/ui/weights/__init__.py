"""The attribute-weight panel."""
