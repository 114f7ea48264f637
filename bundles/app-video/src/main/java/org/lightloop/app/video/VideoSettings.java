package org.lightloop.app.video;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.settings.Setting;
import org.lightloop.datasets.Augmentation;
import org.lightloop.datasets.ClassLoss;

/** The keys of the {@code application} section. */
public record VideoSettings(
    @Setting(
            doc = "Cross-entropy on the logits, or squared error on the outputs.",
            byDefault = "cross-entropy")
        ClassLoss loss,
    @Setting(doc = "The actions to tell apart; by default, all in the data.", byDefault = "[]")
        List<String> actions,
    @Setting(doc = "Whose videos train, and whose test.") People people,
    @Setting(
            doc = "The share of each action's training stacks that is used.",
            byDefault = "1",
            min = 0.001,
            max = 1)
        double trainingShare,
    @Setting(doc = "How a video becomes the network's inputs.") StackSettings stacks,
    @Setting(doc = "Random changes to training stacks.") Augmentation augment) {

  /** The split by person. */
  public record People(
      @Setting(doc = "The people to test on; by default, the split file's.", byDefault = "[]")
          List<String> test,
      @Setting(doc = "The people to train on; by default, all the others.", byDefault = "[]")
          List<String> train,
      @Setting(doc = "KTH's split file; by default, 00sequences.txt in the data's folder.")
          Optional<Path> splitFile) {}
}
