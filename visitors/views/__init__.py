"""The pages for accounts, devices, tickets and personal data."""
