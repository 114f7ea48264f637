package org.lightloop.launcher.cli;

/** What a command does when no controller serves its home. */
enum Access {
  /** It fails. */
  RUNNING_ONLY,
  /** It hosts one for a moment. Others wait their turn, so that they cannot keep it. */
  BRIEF,
  /** It hosts one that others may join, and at the end waits until they have left. */
  LENGTHY,
  /** It hosts one until that is stopped, and fails if there is one already. */
  SERVE
}
