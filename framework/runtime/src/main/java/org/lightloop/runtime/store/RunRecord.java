package org.lightloop.runtime.store;

import java.util.List;
import org.lightloop.api.application.TaskDescription;

/**
 * What is fixed when a run is accepted: {@code run.json}.
 *
 * @param title the experiment file's name
 * @param created in ISO 8601
 * @param bench the name of the bench that it measures on; empty if it needs none
 * @param exposures what an undisturbed run takes
 * @param outline the data and the plan, which must stay the same
 */
public record RunRecord(
    String id,
    String title,
    String created,
    String bench,
    long exposures,
    TaskDescription task,
    List<String> outline) {}
