package karmi.reference.spi.plan;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Lets a layer that KaRMI does not know declare remote classes: the subclasses of a class with this annotation. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface RemoteKind {
    /** Has a public constructor without parameters. */
    Class<? extends PlanCaller> value();
}
