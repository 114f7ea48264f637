package org.lightloop.api.report;

import org.osgi.annotation.versioning.ConsumerType;

/** Draws reports. */
@ConsumerType
public interface ReportRenderer {
  /** One HTML page that needs no other file. */
  String render(Report report);
}
