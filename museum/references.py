from museum.relations import is_referred_to

__all__ = ["is_referred_to"]
