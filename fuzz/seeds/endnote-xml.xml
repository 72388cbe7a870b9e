<xml><records><record><titles><title><style face="normal">An invented kindred.</style></title></titles><abstract>P = 10<style face="superscript">-8</style></abstract></record></records></xml>
