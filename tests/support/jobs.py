from museum.jobs.finishing import finish_jobs


def run_jobs():
    """Run every waiting job in this process, and check that none fails."""
    # A job that imported this would last long enough to renew its lease, against the test's open transaction.
    import sklearn.cluster  # noqa: F401

    assert finish_jobs(quiet=True) == []
