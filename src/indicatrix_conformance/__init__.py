"""Checks an implementation of the Indicatrix measures, ours or yours, against outside references."""

from indicatrix_conformance.protocol import Answer, Description, Request, Unavailable, Unsupported

__all__ = ["Answer", "Description", "Request", "Unavailable", "Unsupported"]
