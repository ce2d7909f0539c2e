<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
  <Lexicon id="leaders" label="Three senses of leader" language="en" email="" license="" version="1">
    <LexicalEntry id="leader"><Lemma writtenForm="leader" partOfSpeech="n"/>
      <Sense id="leader-1" synset="boss"/><Sense id="leader-2" synset="bargain"/><Sense id="leader-3" synset="article"/>
    </LexicalEntry>
    <LexicalEntry id="chairman"><Lemma writtenForm="chairman" partOfSpeech="n"/><Sense id="chairman-1" synset="chair"/></LexicalEntry>
    <Synset id="boss" ili="" partOfSpeech="n"/>
    <Synset id="bargain" ili="" partOfSpeech="n"/>
    <Synset id="article" ili="" partOfSpeech="n"/>
    <Synset id="chair" ili="" partOfSpeech="n"><SynsetRelation relType="hypernym" target="boss"/></Synset>
  </Lexicon>
</LexicalResource>
