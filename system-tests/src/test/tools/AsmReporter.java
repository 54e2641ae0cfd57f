import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.objectweb.asm.Opcodes;

/** An annotation processor that prints where its ASM comes from. */
@SupportedAnnotationTypes("*")
public class AsmReporter extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latest();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (round.processingOver()) {
            System.out.println(Opcodes.class.getProtectionDomain().getCodeSource().getLocation());
        }
        return false;
    }
}
