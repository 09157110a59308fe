"""The models that a maxent score is usually reported beside. `models.train` builds any of them."""
