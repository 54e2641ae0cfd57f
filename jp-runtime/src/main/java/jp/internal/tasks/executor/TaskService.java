package jp.internal.tasks.executor;

import jp.internal.async.AsyncRequest;
import jp.internal.cluster.Job;

/** What an origin asks of a node that runs its tasks. Each request is answered. */
enum TaskService implements AsyncRequest.Service {
    /** Runs a task. The answer is its outcome, or says that it comes back unstarted. */
    RUN,

    /** Gives back a task, or interrupts it if it has started and that is asked for. */
    CANCEL,

    /** Gives back half of the origin's waiting tasks. The answer says whether more are left. */
    RECALL,

    /** Gives back or interrupts all the origin's tasks of one executor. */
    STOP;

    @Override
    public void accept(Job job, AsyncRequest request) {
        TaskScheduler.of(job).accept(this, request);
    }
}
