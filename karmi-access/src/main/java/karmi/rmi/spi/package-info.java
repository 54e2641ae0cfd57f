/**
 * What the agent makes a program's classes call, where renaming a class is not enough. It may use the packages below {@code
 * karmi.rmi}.
 */
@NullMarked
package karmi.rmi.spi;

import org.jspecify.annotations.NullMarked;
