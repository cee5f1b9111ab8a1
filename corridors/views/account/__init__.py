"""The pages for accounts, tickets and personal data. What they do to a visitor is in the `visitors` app."""
