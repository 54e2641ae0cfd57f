import java.lang.management.ManagementFactory;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.UnicastRemoteObject;
import java.util.Properties;
import org.quartz.Scheduler;
import org.quartz.impl.StdSchedulerFactory;
import org.springframework.jmx.support.ConnectorServerFactoryBean;
import org.springframework.remoting.rmi.RmiServiceExporter;

/** Serves Quartz, Spring and JMX from one registry, which Quartz makes. When its input ends, it stops them and should exit. */
public final class LibraryServer {
    private static final class OnlyHere extends RuntimeException {}

    public static void main(String[] args) throws Exception {
        int port = Integer.parseInt(args[0]);
        Properties settings = new Properties();
        settings.put("org.quartz.scheduler.skipUpdateCheck", "true");
        settings.put("org.quartz.threadPool.threadCount", "1");
        settings.put("org.quartz.scheduler.rmi.export", "true");
        settings.put("org.quartz.scheduler.rmi.createRegistry", "true");
        settings.put("org.quartz.scheduler.rmi.registryHost", "127.0.0.1");
        settings.put("org.quartz.scheduler.rmi.registryPort", args[0]);
        Scheduler scheduler = new StdSchedulerFactory(settings).getScheduler();

        RmiServiceExporter exporter = new RmiServiceExporter();
        exporter.setServiceName("greeting");
        exporter.setServiceInterface(Greeting.class);
        exporter.setService((Greeting) name -> "Hello, " + name.strip());
        exporter.setRegistryHost("127.0.0.1");
        exporter.setRegistryPort(port);
        exporter.afterPropertiesSet();

        ConnectorServerFactoryBean connector = new ConnectorServerFactoryBean();
        connector.setServer(ManagementFactory.getPlatformMBeanServer());
        connector.setServiceUrl("service:jmx:rmi://127.0.0.1:" + port + "/jndi/rmi://127.0.0.1:" + port + "/jmx");
        connector.afterPropertiesSet();

        Versioned versioned = how -> switch (how) {
            case "thrown" -> throw new OnlyHere();
            case "a cause" -> throw new IllegalStateException(new OnlyHere());
            default -> new OnlyHere();
        };
        LocateRegistry.getRegistry("127.0.0.1", port).bind("versioned", UnicastRemoteObject.exportObject(versioned, 0));

        System.out.println("> ready");
        System.in.readAllBytes();
        UnicastRemoteObject.unexportObject(versioned, true);
        connector.destroy();
        exporter.destroy();
        scheduler.shutdown(true);
    }
}
