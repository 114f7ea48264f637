# What every family uses: data formats, applications, strategies and the report.
org.lightloop.formats
org.lightloop.datasets
org.lightloop.report
org.lightloop.sweep
org.lightloop.fetch
org.lightloop.app.classification
org.lightloop.app.segmentation
org.lightloop.app.video
org.lightloop.strategy.direct
org.lightloop.strategy.pat
org.lightloop.strategy.layerwise
org.lightloop.strategy.dat
org.lightloop.strategy.bat
