# Digital backends, and what they learn from an encoder's latent vectors.
org.lightloop.app.reconstruction
org.lightloop.app.angle
org.lightloop.app.anomaly
org.lightloop.model.backend
