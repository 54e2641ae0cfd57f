import java.rmi.Naming;
import java.util.List;
import java.util.Properties;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.Scheduler;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;
import org.springframework.remoting.rmi.RmiProxyFactoryBean;

/** Uses all that {@code LibraryServer} serves. */
public final class LibraryClient {
    public static void main(String[] args) throws Exception {
        quartz(args[0]);

        RmiProxyFactoryBean proxy = new RmiProxyFactoryBean();
        proxy.setServiceUrl("rmi://127.0.0.1:" + args[0] + "/greeting");
        proxy.setServiceInterface(Greeting.class);
        proxy.afterPropertiesSet();
        Greeting greeting = (Greeting) proxy.getObject();
        Report.value("Spring", () -> greeting.greet("world"));
        Report.value("Spring's service throws", () -> greeting.greet(null));

        try (JMXConnector client = JMXConnectorFactory.connect(Management.url("", Integer.parseInt(args[0])))) {
            Report.value("JMX", () -> client.getMBeanServerConnection().getAttribute(new ObjectName("java.lang:type=Memory"), "Verbose"));
        }

        Versioned versioned = (Versioned) Naming.lookup("//127.0.0.1:" + args[0] + "/versioned");
        Report.action("a method that the server lacks", () -> {
            try {
                versioned.added();
            } catch (java.rmi.ServerException e) {
                System.out.println(e.getCause().getClass().getName());
            }
        });
        for (String how : List.of("thrown", "a cause", "returned")) {
            Report.value("an exception that the client lacks is " + how, () -> versioned.fail(how));
        }
    }

    private static void quartz(String port) throws Exception {
        Properties settings = new Properties();
        settings.put("org.quartz.scheduler.skipUpdateCheck", "true");
        settings.put("org.quartz.scheduler.rmi.proxy", "true");
        settings.put("org.quartz.scheduler.rmi.registryHost", "127.0.0.1");
        settings.put("org.quartz.scheduler.rmi.registryPort", port);
        Scheduler scheduler = new StdSchedulerFactory(settings).getScheduler();
        JobDetail job = JobBuilder.newJob(Doubling.class).withIdentity("job").usingJobData("input", 21).storeDurably().build();
        scheduler.scheduleJob(job, TriggerBuilder.newTrigger().startNow().build());
        scheduler.start();
        Report.eventually(() -> scheduler.getJobDetail(job.getKey()).getJobDataMap().containsKey("result"));
        Report.value("Quartz", () -> List.of(
                scheduler.getSchedulerName(), scheduler.getJobDetail(job.getKey()).getJobDataMap().get("result")));
        Report.action("Quartz refuses a second job of that name", () -> scheduler.addJob(job, false));
    }
}
