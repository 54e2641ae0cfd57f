import jp.lang.DistributedRuntime;
import org.aspectj.lang.JoinPoint;
import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;

public class Advised {
    public static remote class Shop {
        public int price(int items) {
            return 10 * items;
        }

        public int total(int items) {
            return price(items) + 1;
        }
    }

    @Aspect
    public static class Tracing {
        @Before("execution(* Advised.Shop.*(int))")
        public void handle(JoinPoint call) {
            say("handle", call);
        }

        @Before("execution(!@jp.gen.Generated !synthetic * Advised.Shop.*(..))")
        public void body(JoinPoint call) {
            say("body", call);
        }

        private static void say(String part, JoinPoint call) {
            System.out.println(part + " of " + call.getSignature().getName() + " on node " + DistributedRuntime.getMachineID());
        }
    }

    public static void main(String[] args) {
        /** @at 1 */
        Shop shop = new Shop();
        System.out.println(shop.total(2));
    }
}
