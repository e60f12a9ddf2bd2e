"""Domains, sets, classes, trees and distributions, as inert frozen values."""
