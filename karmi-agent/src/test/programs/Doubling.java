import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.quartz.PersistJobDataAfterExecution;

/** A job that the client schedules and the server runs. */
@PersistJobDataAfterExecution
public final class Doubling implements Job {
    @Override
    public void execute(JobExecutionContext context) {
        context.getJobDetail().getJobDataMap().put("result", 2 * context.getMergedJobDataMap().getInt("input"));
    }
}
